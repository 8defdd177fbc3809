from tests.steps import PASSWORD


def test_it_leads_back_to_the_page_that_was_asked_for(stranger, viewer):
    form = {"username": "Viewer", "password": PASSWORD, "next": "/lists/"}
    assert stranger.post("/sign-in/", form).url == "/lists/"


def test_it_never_leads_to_another_site(stranger, viewer):
    form = {"username": "viewer", "password": PASSWORD, "next": "https://example.org/"}
    assert stranger.post("/sign-in/", form).url == "/"


def test_a_wrong_password_is_refused(stranger, viewer):
    assert "correct username and password" in stranger.post("/sign-in/", {"username": "viewer", "password": "x"}).text


def test_before_the_first_admin_it_points_to_the_link(stranger):
    assert "No one has an account yet" in stranger.get("/sign-in/").text


def test_htmx_takes_the_whole_page_to_sign_in(stranger):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/lists/1/"}
    assert stranger.get("/lists/1/progress/", headers=headers)["HX-Redirect"] == "/sign-in/?next=/lists/1/"


def test_signing_out(viewer):
    viewer.post("/sign-out/")
    assert viewer.get("/").url == "/sign-in/?next=/"


def test_changing_the_password(viewer):
    new = "another long phrase"
    viewer.post("/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    viewer.user.refresh_from_db()
    assert viewer.user.check_password(new)
