from server.apps import ListeningConfig


class HostingConfig(ListeningConfig):
    name = "server.hosting"
    default = True
