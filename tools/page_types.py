"""Prints the JSON schema of all that crosses between the server and the page.

`npm run types` turns it into TypeScript, against which the page's modules are checked.
"""

import json
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema

from engine.core.events import Event
from engine.core.views import View
from mazekeeper.api.reading import Reading
from mazekeeper.store.library import Shelved
from mazekeeper.web.asking import Held, Judged, WayFound
from mazekeeper.web.messages import every_message
from mazekeeper.web.page_state import PageState
from mazekeeper.web.pictures import Aim
from mazekeeper.web.routes import Checked


def family(base: type[object]) -> Iterator[type[object]]:
    yield base
    for child in base.__subclasses__():
        yield from family(child)


class AsSent(GenerateJsonSchema):
    """Follows `event_json`. Where a model names an event, any of its subclasses may stand."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        return self.mode == "serialization" or super().field_is_required(field, total)

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """In the older draft's spelling, which is the one that json-schema-to-typescript reads."""
        shape = super().tuple_schema(schema)
        return {"items" if key == "prefixItems" else key: value for key, value in shape.items()}

    def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
        shape, model = super().dataclass_schema(schema), schema["cls"]
        if not issubclass(model, Event):
            return shape
        kinds = [{"$ref": f"#/$defs/{child.__name__}"} for child in model.__subclasses__()]
        if hasattr(model, "kind"):
            shape["properties"]["event"] = {"const": model.kind}
            shape["required"] = ["event", *(f.name for f in fields(model) if f.default is not None)]
            kinds.append({key: shape[key] for key in ("type", "properties", "required")})
        return {"title": model.__name__, "anyOf": kinds}


def page_schema() -> JsonSchemaValue:
    message = every_message()  # which loads every game, and so its views and events
    sent = dict.fromkeys(
        [PageState, Held, WayFound, Judged, Aim, Checked, Reading, Shelved, *family(View), *family(Event)]
    )
    models: list[tuple[str, JsonSchemaMode, TypeAdapter[Any]]] = [
        ("Message", "validation", message),
        *((model.__name__, "serialization", TypeAdapter(model)) for model in sent),
    ]
    roots, definitions = TypeAdapter.json_schemas(models, schema_generator=AsSent)
    titled = [root if "$ref" in root else {"title": name, **root} for (name, _), root in roots.items()]
    return {"title": "Model", "anyOf": titled, **definitions}


if __name__ == "__main__":
    print(json.dumps(page_schema()))
