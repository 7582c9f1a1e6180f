"""What every page is held to, measured in the browser."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
# Only the violations come back: passing axe's whole report to Python takes longer than the run.
VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  return violations.map(({ id, nodes: [node] }) => `${id}: ${node.html} ${node.failureSummary}`);
}"""

# Tab is pressed for real elsewhere. This finds what Tab could never reach, on any page.
UNREACHABLE = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((each) => each.checkVisibility() && !each.disabled)
    .filter((each) => !each.closest("[inert], [aria-hidden]"))
    .filter((each) => each.tabIndex !== 0 || (each.localName === "a" && !each.href))
    .map((each) => each.outerHTML.slice(0, 120))"""


def faults_of(page):
    """WCAG 2.2 AA violations, controls that no keyboard reaches, and names that became markup."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate(VIOLATIONS)
    found += [f"no keyboard: {html}" for html in page.evaluate(UNREACHABLE)]
    if page.locator("img[src=x], body script:not([src], [type='application/json'])").count():
        found.append("a name became markup")
    return found


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
