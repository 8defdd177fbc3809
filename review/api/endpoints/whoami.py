from typing import Literal, cast

from pydantic import BaseModel

from arche_site.accounts.access import Request
from review.api.operations import Operations
from review.api.schemas import about

operation = Operations("Token")

RoleName = Literal["viewer", "analyst", "admin"]


class Person(BaseModel):
    username: str = about("What is done with the token is done in this person's name.")
    role: RoleName = about("The lower of the person's and the token's.")


@operation("GET /me")
def get_me(request: Request) -> Person:
    """Whose token this is, and what it may do."""
    return Person(username=request.user.username, role=cast(RoleName, request.user.get_role_display().lower()))
