"""The base of an app that listens to the apps below it."""

from importlib import import_module

from django.apps import AppConfig


class ListeningConfig(AppConfig):
    """Connects the signal receivers in the app's `receivers` module."""

    default = False

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
