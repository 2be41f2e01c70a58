"""`cardnight`, but its OpenAPI document also lists the pages and the routes that only they use."""

from fastapi.routing import APIRoute, APIRouter

if __name__ == "__main__":
    for kind in (APIRoute, APIRouter):
        kind.include_in_schema = property(lambda _: True, lambda *_: None)
    from cardnight.cli import main

    main()
