from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "review"

    def ready(self) -> None:
        from matching.restricting import restricted
        from review.restrictions import follow

        restricted.connect(follow)
