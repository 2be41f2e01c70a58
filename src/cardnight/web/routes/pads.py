"""The score pad."""

from fastapi import APIRouter

router = APIRouter()
