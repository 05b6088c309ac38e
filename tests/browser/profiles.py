"""Browser profiles for the tests and benchmarks."""

from urllib.parse import urlsplit

PATIENCE_MS = 60_000
DESK = {"width": 1400, "height": 900}
# As on plain HTTP. Otherwise each fresh profile would download the whole course.
NO_SERVICE_WORKERS = "delete Navigator.prototype.serviceWorker"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# Shows what spoilers and side trips hold. Opening them would be noted in the learner's record.
SEE_INTO_FOLDS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".ll-fold::details-content { content-visibility: visible }");
    document.adoptedStyleSheets.push(sheet);
}"""


def new_profile(browser, problems, sees_into_folds=True, service_workers=False, **options):
    """A fresh context, which adds its console errors and foreign requests to `problems`.

    The other options are those of Playwright's `new_context`.
    """

    def on_console(message):
        in_jupyter = "/doc/" in (message.page.url if message.page else "")
        if message.type in ("error", "warning") and not in_jupyter:
            problems.append(f"{message.text} {message.location['url']}")

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            problems.append(f"request to {request.url}")

    context = browser.new_context(**{"viewport": DESK} | options)
    context.set_default_timeout(PATIENCE_MS)
    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda event: problems.append(str(event.error)))
    if not service_workers:
        context.add_init_script(NO_SERVICE_WORKERS)
    if sees_into_folds:
        context.add_init_script(SEE_INTO_FOLDS)
    return context
