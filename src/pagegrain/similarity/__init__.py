"""How alike two drawn pages are: the grid filter, and the block, layout and style measures."""

from pagegrain.browser.chromium import require_visual

require_visual("Comparing pages")
