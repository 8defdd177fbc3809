from matching.models import Record, Run
from review.demo import SIZE, load_demo
from tests import steps


def test_it_has_a_queue_is_marked_as_made_up_and_loads_once(viewer):
    demo = load_demo()
    assert load_demo() == demo
    steps.work()
    assert (Record.objects.count(), Run.objects.count()) == (2 * SIZE, 1)
    page = viewer.get(f"{demo.get_absolute_url()}queue/", follow=True)
    assert "Why it is held" in page.text
    assert "Made-up data" in page.text
