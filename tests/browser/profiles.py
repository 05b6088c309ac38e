"""Settings for the browser profiles of tests and benchmarks."""

# As on plain HTTP. Otherwise each fresh profile would download the whole course.
NO_SERVICE_WORKERS = "delete Navigator.prototype.serviceWorker"
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# Shows what spoilers and side trips hold. Opening them would be noted in the learner's record.
SEE_INTO_FOLDS = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".ll-fold::details-content { content-visibility: visible }");
    document.adoptedStyleSheets.push(sheet);
}"""
