// The page's words. A language is one file in words/, of the same shape as en.js.
import { forgetDrawn } from "./draw.js";
import english from "./words/en.js";

const LANGUAGES = ["de", "en", "fr"]; // with any other book, the page is in English

export let words = english;
let inUse = "";

/** Also fills in index.html, where `data-text`, `data-alt` and so on name keys of `words.html`.
 * @param {string} wanted */
export async function useLanguage(wanted) {
  const language = LANGUAGES.includes(wanted) ? wanted : "en";
  if (language === inUse) return;
  words = (await import(`./words/${language}.js`)).default;
  document.documentElement.lang = inUse = language;
  forgetDrawn();
  for (const [key, text] of Object.entries(words.html)) {
    for (const element of document.querySelectorAll(`[data-text="${key}"]`)) element.textContent = text;
    for (const name of ["aria-label", "alt", "placeholder"]) {
      for (const element of document.querySelectorAll(`[data-${name}="${key}"]`))
        element.setAttribute(name, text);
    }
  }
}
