from formist.cli import main

main()
