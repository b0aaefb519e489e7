from playwright.sync_api import expect


def test_a_whole_round_by_hand_in_the_browsable_api(visit, size, stack):
    stack("5S AH 6D 7C TS")
    you = visit(size)
    you.page.goto("/api/")
    you.check_page("api-root")
    you.press("Play as a guest")
    you.page.locator("select[name=casino]").select_option("las-vegas")
    you.press("Open a table")
    you.fill(amount="5001")
    you.press("Bet")
    you.sees("Bets are whole dollars")
    expect(you.page.locator("input[name=amount]")).to_have_value("5001")
    you.fill(amount="10000")
    you.press("Bet")
    you.check_page("api-table")
    for action in ("decline", "double"):
        you.page.locator("select[name=action]").select_option(action)
        you.press("Act")
    you.has_balance("$5,200")
    you.page.locator("pre a[href*='/api/rounds/']").click()
    you.sees('"cards": "5S AH 6D 7C TS"')


def test_the_reference_works_without_any_other_host(visit, size, live_server):
    you = visit(size)
    asked = []
    you.page.on("request", lambda request: asked.append(request.url))
    you.page.goto("/api/docs/")
    you.page.get_by_text("/api/casinos/").click()
    you.press("Try it out", "Execute")
    you.sees("monte-carlo", ".live-responses-table")
    assert all(url.startswith((live_server.url, "data:", "blob:")) for url in asked)
    you.page.reload()
    you.sees("/api/casinos/")
    you.check_page("api-docs")
