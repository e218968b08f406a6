from django.urls import path

from server.listings import views

urlpatterns = [path("listings", views.Listings.as_view())]
