from django.apps import AppConfig

from sessions.plumbing import features


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "play"  # "sessions" is taken by django.contrib.sessions

    def import_models(self) -> None:
        super().import_models()
        features.modules("models")

    def ready(self) -> None:
        from sessions.live import receivers  # noqa: F401

        features.modules("receivers")
