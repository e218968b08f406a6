"""The Spider Arena service: Django, Django REST framework, Channels and Celery."""
