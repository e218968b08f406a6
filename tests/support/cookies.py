"""Calls the API as our own pages do: with the session cookie and a CSRF token."""

from django.test import Client

from tests.support.api import check_against_schema


class Browser:
    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)
        self.client.get("/help")

    def send(self, method, path, *, csrf=True, **body):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"].value} if csrf else {}
        options = {} if method == "GET" else {"data": body, "content_type": "application/json"}
        response = getattr(self.client, method.lower())(
            f"/api/v1{path}", headers=headers, **options
        )
        check_against_schema(method, f"/api/v1{path}", response)
        return response

    @property
    def me(self):
        return self.send("GET", "/me").json().get("username")

    @property
    def cookie(self):
        return {"Cookie": f"sessionid={self.client.cookies['sessionid'].value}"}
