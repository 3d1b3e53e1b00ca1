"""A formula in a sentence stands on the sentence's own baseline."""

# An empty inline block rests on the baseline, so one inside the formula and one after it compare.
LIFT = """formula => {
  const style = "display: inline-block";
  const probe = () => Object.assign(document.createElement("span"), { style });
  const [inside, outside] = [probe(), probe()];
  formula.querySelector(".katex-html").append(inside);
  formula.after(outside);
  return outside.getBoundingClientRect().bottom - inside.getBoundingClientRect().bottom;
}"""


def test_inline_mathematics_is_not_raised(page, base_url):
    page.goto(f"{base_url}book/convergence.html")
    assert abs(page.locator("article p span.math").first.evaluate(LIFT)) < 1
