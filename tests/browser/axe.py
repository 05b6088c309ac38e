"""Accessibility scans with axe-core."""

from logitlab.publish.paths import BOOK

AXE = BOOK / "web/node_modules/axe-core/axe.min.js"
# Typeset maths is hidden from assistive technology, which reads the MathML beside it. It is half
# of a chapter's elements, and axe-core is slow to exclude them, so it is emptied for the scan.
# Each box keeps its width and the strut that gives it its height. As an image, it still counts as
# content that a scrolling region must let the keyboard reach.
EMPTY_MATHS = """() => {
    const boxes = [...document.querySelectorAll(".katex-html > .katex-base")];
    const widths = boxes.map(box => getComputedStyle(box).width);
    const contents = boxes.map(box => [...box.childNodes]);
    boxes.forEach((box, index) => {
        box.style.width = widths[index];
        box.role = "img";
        box.replaceChildren(box.firstChild);
    });
    return () => boxes.forEach((box, index) => {
        box.removeAttribute("style");
        box.removeAttribute("role");
        box.replaceChildren(...contents[index]);
    });
}"""
RUN = f"""async within => {{
    // The page answers a new width over the next frames, and a new theme with transitions.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const isTransition = animation => animation instanceof CSSTransition;
    while (document.getAnimations().some(isTransition)) await new Promise(requestAnimationFrame);
    const restoreMaths = ({EMPTY_MATHS})();
    const options = {{resultTypes: ["violations"], preload: false, selectors: false}};
    const {{violations}} = await axe.run(within, options);
    restoreMaths();
    return violations
        .filter(finding => ["serious", "critical"].includes(finding.impact))
        .flatMap(({{id, nodes}}) => nodes.slice(0, 3)
            .map(node => `${{id}}: ${{node.html.slice(0, 160)}}`));
}}"""


def serious_findings(page, within="html"):
    """What axe-core rates serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(RUN, within)
