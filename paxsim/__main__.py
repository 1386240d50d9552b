from paxsim.commands._app import main

main()
