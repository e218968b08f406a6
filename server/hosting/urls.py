from django.urls import path

from server.hosting import health

urlpatterns = [path("healthz", health.alive)]
