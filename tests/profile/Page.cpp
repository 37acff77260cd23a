// The page, in a real browser.
#include "profile/Profiled.h"

namespace crosslane::cli {
namespace {

class Page : public Profiled {
protected:
  void SetUp() override {
    if (shell("command -v chromium").status != 0)
      GTEST_SKIP() << "chromium is not installed";
  }

  /// What the script, run after the page's own, returns.
  Json evaluate(const std::string &script, const std::string &options = "") {
    write("probed.html", readFile(folder() / "page.html") +
                             "<script>const probed = JSON.stringify((() => {"
                             "const all = (selector) => [...document.querySelectorAll(selector)];" +
                             script +
                             "})()); document.body.textContent = `@@${probed}@@`;</script>");
    const std::string text =
        output("chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
               "--user-data-dir=browser " +
               options + " --dump-dom probed.html 2>/dev/null");
    const size_t start = text.find(">@@");
    if (start == std::string::npos)
      return "the script failed";
    return Json::parse(text.substr(start + 3, text.rfind("@@") - start - 3));
  }
};

TEST_F(Page, DrawsEachLanesSectorAndBank) {
  output(
      "crosslane profile --html page.html \"$CHECKOUT/examples/tuning/transpose.cu\" 2>/dev/null");
  const Json seen = evaluate(R"(
    const advice = (word) => all('#advice button').find((button) => button.textContent.includes(word));
    const lanesAt = () => new Set([...all('#details svg')[0].querySelectorAll('rect[data-lane]')].slice(32)
      .map((box) => box.getAttribute('x'))).size;
    advice('4096').click();
    const sectors = all('#details svg').map((picture) => picture.querySelectorAll('.sector').length);
    advice('bank').click();
    return {sectors, columns: lanesAt(), line: all('.chosen')[0].dataset.line,
            sections: all('section').map(({id}) => id), roof: all('#roofline polyline').length};)");
  EXPECT_EQ(seen,
            (Json{{"sectors", {32, 4}},
                  {"columns", 1},
                  {"line", "21"},
                  {"roof", 1},
                  {"sections",
                   {"advice", "source", "details", "timeline", "times", "roofline", "counts"}}}));

  const std::string look = R"(document.body.style.width = '360px';
    return [document.body.scrollWidth, getComputedStyle(document.body).backgroundColor];)";
  const Json light = evaluate(look, "--window-size=500,800");
  const Json dark = evaluate(look, "--window-size=500,800 --force-dark-mode");
  EXPECT_EQ(light[0], 360);
  EXPECT_NE(light[1], dark[1]);
}

TEST_F(Page, KeepsUsersTextAsText) {
  write("<img src=x>.cu", R"(#include <nvtx3/nvToolsExt.h>
    __global__ void k(int *p) { p[threadIdx.x * 64] = 1; } // </script><img src=x> <!--
    int main() {
      int *p; cudaMalloc(&p, 256);
      nvtxRangePushA("</script><img src=x>"); k<<<1, 32>>>(p); cudaDeviceSynchronize(); nvtxRangePop();
    })");
  const std::string look = R"(return [all('img').length,
    all('[data-line="2"]')[0].textContent.endsWith('<\/script><img src=x> <\!--'), all('.remark').length > 0];)";
  output("crosslane profile --count-only --html page.html '<img src=x>.cu' 2>/dev/null");
  EXPECT_EQ(evaluate(look), (Json{0, true, false}));
  EXPECT_EQ(shell("crosslane check --html page.html '<img src=x>.cu'").status, 66);
  EXPECT_EQ(evaluate(look), (Json{0, true, true}));
}

} // namespace
} // namespace crosslane::cli
