from server.apps import ListeningConfig


class AnalysisConfig(ListeningConfig):
    name = "server.analysis"
    default = True
