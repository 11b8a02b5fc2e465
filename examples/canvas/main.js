import { Entity } from 'entity-wasm';

const context = document.querySelector('canvas').getContext('2d');

function frame() {
  Entity.create('spark', { x: 320, y: 380, vx: Math.random() * 4 - 2, vy: -6 - Math.random() * 2 });
  context.clearRect(0, 0, 640, 400);
  context.fillStyle = '#fc6';
  Entity.each('spark', (spark, id) => {
    spark.vy += 0.1;
    spark.x += spark.vx;
    spark.y += spark.vy;
    if (spark.y > 400) Entity.remove(id);
    else context.fillRect(spark.x, spark.y, 3, 3);
  });
  document.querySelector('p').textContent = `${Entity.count} alive, next id ${Entity._nextId}`;
  requestAnimationFrame(frame);
}
frame();
