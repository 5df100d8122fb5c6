"""Pressing a page's training button in AppTest, which does not rerun by itself when the work ends."""


def press_train(app):
    return next(button for button in app.main.button if button.proto.type == "primary").click().run()


def wait_for_training(app):
    assert all(job.ended.wait(300) for job in app.session_state["jobs"])
    return app.run()


def train(app):
    return wait_for_training(press_train(app))
