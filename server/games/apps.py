from server.apps import ListeningConfig


class GamesConfig(ListeningConfig):
    name = "server.games"
    default = True
