from mazekeeper.cli import main

main()
