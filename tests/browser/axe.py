"""Accessibility scans with axe-core."""

from logitlab.publish.paths import BOOK

AXE = BOOK / "web/node_modules/axe-core/axe.min.js"
# Three quarters of a chapter's elements are inside formulas and drawings. axe-core has no rule for
# them and is slow to exclude them, so a scan of a whole page removes them. MathML keeps its text,
# which may name a button. A drawn formula keeps its width and the strut that gives it its height.
# As an image, it still counts as content that a scrolling region must let the keyboard reach.
SIMPLIFY = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const boxes = all(".katex-html > .katex-base:not([role])");
    const ems = boxes.map(getComputedStyle).map(s => parseFloat(s.width) / parseFloat(s.fontSize));
    boxes.forEach((box, index) => {
        box.style.width = `${ems[index]}em`;
        box.role = "img";
        box.replaceChildren(box.firstChild);
    });
    for (const formula of all("math:has(*)")) formula.replaceChildren(formula.textContent);
    for (const drawing of all("svg[role=img]")) drawing.replaceChildren();
}"""
RUN = f"""async ([within, runOnly]) => {{
    // The page answers a new width over the next frames, and a new theme with transitions.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const isTransition = animation => animation instanceof CSSTransition;
    while (document.getAnimations().some(isTransition)) await new Promise(requestAnimationFrame);
    if (within == "html") ({SIMPLIFY})();
    const rules = {{region: {{enabled: false}}}}; // It is slow, and its findings are only moderate.
    const options = {{resultTypes: ["violations"], preload: false, selectors: false, rules}};
    const {{violations}} = await axe.run(within, runOnly ? {{...options, runOnly}} : options);
    return violations
        .filter(finding => ["serious", "critical"].includes(finding.impact))
        .flatMap(({{id, nodes}}) => nodes.slice(0, 3)
            .map(node => `${{id}}: ${{node.html.slice(0, 160)}}`));
}}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def serious_findings(page, within="html", colour_only=False):
    """What axe-core rates serious or critical. A change of theme alone needs `colour_only`."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(RUN, [within, COLOUR_RULES if colour_only else None])
