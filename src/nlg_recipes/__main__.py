from nlg_recipes.cli import main

main()
