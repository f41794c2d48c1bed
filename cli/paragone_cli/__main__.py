from paragone_cli.main import main

main()
