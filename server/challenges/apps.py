from server.apps import ListeningConfig


class ChallengesConfig(ListeningConfig):
    name = "server.challenges"
    default = True
