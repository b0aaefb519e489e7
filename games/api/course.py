from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, FloatField, IntegerField, ListField

from games.selectors.course.progress import read_progress

from .base import ViewSet
from .openapi import examples
from .serializing import ReplySerializer


class Course(ReplySerializer):
    cells = IntegerField(help_text="How many the chart of your game has.")
    mastered = IntegerField()
    due = ListField(child=CharField(), help_text="Cells already met, the most important first.")
    exam = FloatField(allow_null=True, help_text="The last exam's share right, from 0 to 1.")


class CourseViewSet(ViewSet):
    """Your course in basic strategy, for your own game."""

    title = "Course"
    list_gives_one_object = True

    @extend_schema(responses=Course, examples=[examples.COURSE])
    def list(self, request: Request) -> Response:
        progress = read_progress(self.player)
        course = {
            "cells": progress.cells,
            "mastered": progress.known.mastered,
            "due": progress.due,
            "exam": progress.last_exam.share_right if progress.last_exam else None,
        }
        return self.reply(Course, course)
