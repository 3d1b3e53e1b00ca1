"""Sphinx extension: lay out the PDF as a book, numbered as the web pages are."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import thebibliography
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform

FONTS = r"""
\setmainfont{FreeSerif}[Extension=.otf, UprightFont=*, ItalicFont=*Italic,
  BoldFont=*Bold, BoldItalicFont=*BoldItalic]
\setsansfont{FreeSans}[Extension=.otf, UprightFont=*, ItalicFont=*Oblique,
  BoldFont=*Bold, BoldItalicFont=*BoldOblique]
\setmonofont{DejaVu Sans Mono}[Scale=0.8]
"""
PREAMBLE = r"""
\tracinglostchars=3 % a character that the font lacks stops the build
\emergencystretch=3em
\setlength{\headheight}{14pt}
\usepackage[font=small, labelfont=bf]{caption}
\usepackage{needspace}
\renewenvironment{sphinxnote}[1]
  {\par\smallskip\needspace{5\baselineskip}\begin{ruled}\sphinxstrong{#1}\par\nobreak}{\end{ruled}}
\renewenvironment{sphinxhint}[1]{\par\small\emph{#1}\let\sphinxAtStartPar\relax\ }{\par}
\renewenvironment{sphinxthebibliography}[1]
  {\renewcommand{\bibitem}[2][]{\item\hypertarget{cite.##2}{}}%
   \list{}{\leftmargin=1.5em \itemindent=-1.5em}\raggedright}
  {\endlist}
\newenvironment{ruled}
  {\def\FrameCommand{{\color[gray]{0.7}\vrule width 1.5pt}\hspace{8pt}}%
   \setlength{\OuterFrameSep}{4pt}\MakeFramed{\advance\hsize-\width\FrameRestore}%
   \setlength{\parskip}{4pt}}
  {\endMakeFramed}
"""
STYLE = [
    "hmargin=2.6cm",
    "vmargin=2.8cm",
    "TitleColor={gray}{0}",
    "InnerLinkColor={RGB}{0,98,154}",
    "OuterLinkColor={RGB}{0,98,154}",
    "VerbatimColor={RGB}{243,246,249}",
    "verbatimwithframe=false",
    "verbatimforcewraps=true",
]


def configure(app: Sphinx, config: Config) -> None:
    config.latex_domain_indices = False
    config.latex_table_style = ["booktabs"]
    config.latex_elements = {
        "papersize": "a4paper",
        "pointsize": "11pt",
        "extraclassoptions": "oneside",
        "fontpkg": FONTS,
        "preamble": PREAMBLE,
        "sphinxsetup": ", ".join(STYLE),
        "figure_align": "H",
        "fncychap": "",
        "fvset": r"\fvset{fontsize=\footnotesize}",
        "tableofcontents": r"\renewcommand{\contentsname}{Contents}\sphinxtableofcontents",
        "makeindex": "",
        "printindex": "",
    }


def latex(code: str) -> nodes.raw:
    return nodes.raw("", code, format="latex")


def gather_opening(document: nodes.document) -> None:
    """LaTeX would take the opening page's title for the book's, and its sections for chapters."""
    book = document.next_node(nodes.section)
    opening = nodes.section("", nodes.title(text="Introduction"), ids=["opening-page"])
    for node in book.children[1:]:
        if not node.next_node(addnodes.start_of_file):
            book.remove(node)
            opening += node
    book.insert(1, [numbering(False), opening])


def numbering(on: bool) -> nodes.raw:
    return latex(rf"\setcounter{{secnumdepth}}{{{0 if on else -1}}}")


def frame_proof(proof: nodes.admonition) -> None:
    """Turn the word that opens a proof into its heading, and mark where it ends."""
    first = proof.next_node(nodes.Text)
    first.parent.replace(first, nodes.Text(first.astext().removeprefix("Proof. ")))
    proof.insert(0, nodes.title(text="Proof"))
    proof += latex(r"\unskip\nobreak\hfill$\square$")


class Layout(SphinxPostTransform):
    formats = ("latex",)
    default_priority = 900

    def run(self) -> None:
        gather_opening(self.document)
        for page in list(self.document.findall(addnodes.start_of_file)):
            name = page["docname"]
            if name in self.env.toctree_includes[self.config.root_doc]:
                page.insert(0, numbering(bool(self.env.toc_secnumbers.get(name))))
            if name == "book/bibliography":
                # Sphinx has moved the entries to the very end, away from this page's heading.
                entries = self.document.next_node(thebibliography)
                entries.parent.remove(entries)
                page += entries
        for box in list(self.document.findall(nodes.admonition)):
            if box["ids"] == ["proof"]:
                frame_proof(box)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", configure, priority=400)
    app.add_post_transform(Layout)
    return {"parallel_read_safe": True}
