from django.urls import path

from server.deals import views

urlpatterns = [
    path("deals/<suits:suits>/<number:number>", views.OpenDeal.as_view()),
    path("verify", views.Verify.as_view()),
]
