from walklens_server.cli.main import run

run()
