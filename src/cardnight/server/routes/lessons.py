"""Starting a guided first round."""

from fastapi import APIRouter

from cardnight.server.routes.common import Body, Json, TheTables
from cardnight.tables.commands import Command
from cardnight.tables.new_table import lesson_players, lesson_rules
from cardnight.tables.people import read_name

router = APIRouter(prefix="/api/lessons", include_in_schema=False)


class Learner(Body):
    name: str


@router.post("/{lesson}", status_code=201)
def begin(service: TheTables, lesson: str, body: Learner) -> Json:
    name = read_name(body.name)  # before a table is made for it
    table_id = service.create(lesson_rules(lesson), lesson_players(lesson))
    _, token = service.issue_token(table_id, Command("start-lesson", {"lesson": lesson, "name": name}))
    return {"id": table_id, "token": token}
