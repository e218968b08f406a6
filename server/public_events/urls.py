from django.urls import path

from server.public_events import views

urlpatterns = [path("events", views.Events.as_view())]
