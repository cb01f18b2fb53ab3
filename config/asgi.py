import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
http_application = get_asgi_application()

# These import models, which Django has only now loaded.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from sessions.live.routing import socket_application  # noqa: E402

application = ProtocolTypeRouter({"http": http_application, "websocket": socket_application})
