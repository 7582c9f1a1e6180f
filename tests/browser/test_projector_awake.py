def test_the_projector_asks_for_a_wake_lock_again_whenever_it_is_shown(open_page, event):
    page = open_page()
    page.add_init_script(
        "window.asked = []; navigator.wakeLock = { request: async (kind) => asked.push(kind) };"
    )
    page.goto(f"/e/{event.slug}/projector/")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == ["screen", "screen"]
