from celery import shared_task

from server.challenges import computer, course
from server.challenges.models import Challenge


@shared_task
def advance_challenges() -> None:
    course.catch_up(Challenge.objects.all())


@shared_task
def move_computers() -> None:
    computer.play_due_moves()
