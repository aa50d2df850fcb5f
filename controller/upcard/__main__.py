from upcard.cli import main

main()
