from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class HostingConfig(AppConfig):
    name = "server.hosting"

    def ready(self) -> None:
        import_module("server.hosting.task_hooks")
        autodiscover_modules("kind")
        from server.hosting import reactions  # which needs the models

        reactions.connect()
