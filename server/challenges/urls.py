from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
sockets: list[URLPattern] = []
pages: list[URLPattern] = []
