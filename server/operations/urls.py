from django.urls import path
from django.views.generic import RedirectView

from server.operations import readiness
from server.operations.admin import site

urlpatterns = [
    path("readyz", readiness.ready),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", site.urls),
]
