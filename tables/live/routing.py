from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path, re_path

from tables.live.consumer import TableConsumer
from tables.live.screen_consumer import ScreenConsumer


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


_table: Any = TableConsumer.as_asgi()
_screen: Any = ScreenConsumer.as_asgi()
_nothing: Any = NoSuchSocket.as_asgi()

websocket_urlpatterns = [
    path("ws/tables/<int:table_id>/", _table),
    path("ws/screen/<slug:token>/", _screen),
    re_path("", _nothing),
]
