"""Golf Solitaire."""

from fastapi import APIRouter

router = APIRouter()
