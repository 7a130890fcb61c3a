<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://shop.example/page-1.html</loc></url>
  <url><loc>https://shop.example/page-2.html</loc></url>
  <url><loc>https://shop.example/page-3.html</loc></url>
  <url><loc>https://shop.example/items/balloon-whisk.html</loc></url>
  <url><loc>https://shop.example/items/bread-knife.html</loc></url>
  <url><loc>https://shop.example/items/cast-iron-skillet.html</loc></url>
  <url><loc>https://shop.example/items/citrus-press.html</loc></url>
  <url><loc>https://shop.example/items/coffee-grinder.html</loc></url>
  <url><loc>https://shop.example/items/copper-saucepan.html</loc></url>
  <url><loc>https://shop.example/items/dutch-oven.html</loc></url>
  <url><loc>https://shop.example/items/enamel-kettle.html</loc></url>
  <url><loc>https://shop.example/items/linen-apron.html</loc></url>
  <url><loc>https://shop.example/items/mixing-bowl.html</loc></url>
  <url><loc>https://shop.example/items/paring-knife.html</loc></url>
  <url><loc>https://shop.example/items/pepper-mill.html</loc></url>
  <url><loc>https://shop.example/items/pie-dish.html</loc></url>
  <url><loc>https://shop.example/items/rolling-pin.html</loc></url>
  <url><loc>https://shop.example/items/stoneware-jug.html</loc></url>
</urlset>
