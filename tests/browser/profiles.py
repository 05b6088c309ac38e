"""Browser profiles for the tests and benchmarks."""

from urllib.parse import urlsplit

PATIENCE_MS = 60_000
DESK = {"width": 1400, "height": 900}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# As on plain HTTP. Otherwise each fresh profile would download the whole course.
NO_SERVICE_WORKERS = "delete Navigator.prototype.serviceWorker"
# A desktop keeps a spare Python for learners' code. Only a test that ends one needs to pay for it.
NO_SPARE_PYTHON = """{
    const native = matchMedia;
    window.matchMedia = query => native(query == "(pointer: fine)" ? "not all" : query);
}"""
# Playwright can jump down a new page and press within one frame, and the page then moves before
# the release. Laid out ahead of Playwright's own listener, the move is seen and the press repeated.
LAY_OUT_BEFORE_A_PRESS = """addEventListener(
    "pointerdown", () => scrollY && document.documentElement.classList.remove("ll-opening"), true
)"""
PRACTISE = """{
    const native = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
        return native.call(this, key) ?? (/^logitlab-view.*mode$/.test(key) ? "practise" : null);
    };
}"""
# Also shows what spoilers and side trips hold, since opening them would be recorded.
SEE_INTO_FOLDS = (
    PRACTISE
    + """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".ll-fold::details-content { content-visibility: visible }");
    document.adoptedStyleSheets.push(sheet);
}"""
)


class Profile:
    """A browser context. It adds its console errors and foreign requests to `problems`.

    The other options are those of Playwright's `new_context`.
    """

    def __init__(self, browser, sees_into_folds=True, service_workers=False, **options):
        self.problems, self.origins = [], set()
        self._motion = options.get("reduced_motion", "no-preference")
        self._init_scripts = []
        self.context = browser.new_context(**{"viewport": DESK} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._on_console)
        self.context.on("requestfailed", self._on_failed_request)
        self.context.on("page", lambda page: page.on("framenavigated", self._on_navigation))
        self.context.on("weberror", lambda event: self.problems.append(str(event.error)))
        self.context.add_init_script(LAY_OUT_BEFORE_A_PRESS)
        if not service_workers:
            self.context.add_init_script(NO_SERVICE_WORKERS)
        if sees_into_folds:
            self.context.add_init_script(SEE_INTO_FOLDS)

    def tab(self, viewport, color_scheme):
        """A blank tab. One that `clear` has left open has the book's scripts compiled already."""
        page = self.context.pages[0] if self.context.pages else self._new_tab()
        page.set_viewport_size(viewport)
        page.emulate_media(media="null", color_scheme=color_scheme, reduced_motion=self._motion)
        return page

    def _new_tab(self):
        page = self.context.new_page()
        add = page.add_init_script
        page.add_init_script = lambda script: self._init_scripts.append(add(script))
        page.is_reusable = True
        return page

    def clear(self):
        """Delete what its tabs saved, and what a test added to them. Caches and Python stay."""
        for page in self.context.pages:
            keep = hasattr(page, "is_reusable") and page.url.startswith("http")
            if keep:
                for script in self._init_scripts:
                    script.close()
                page.unroute_all()
                page.mouse.move(0, 0)
                page.evaluate("sessionStorage.clear()")
            page.goto("about:blank")  # a page of the book may save its state as it is left
            tools = self.context.new_cdp_session(page)
            for origin in self.origins:
                saved = {"origin": origin, "storageTypes": "local_storage"}
                tools.send("Storage.clearDataForOrigin", saved)
            tools.detach()
            if not keep:
                page.close()
        self._init_scripts, self.origins = [], set()

    def _on_console(self, message):
        in_jupyter = "/doc/" in (message.page.url if message.page else "")
        if message.type in ("error", "warning") and not in_jupyter:
            self.problems.append(f"{message.text} {message.location['url']}")

    def _on_navigation(self, frame):
        if (address := urlsplit(frame.url)).scheme == "http":
            self.origins.add(f"http://{address.netloc}")

    def _on_failed_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self.problems.append(f"request to {request.url}")
