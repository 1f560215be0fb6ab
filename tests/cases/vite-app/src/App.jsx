import { useEffect, useState } from "react";

function Product({ product }) {
  return (
    <li className="card">
      <img src="/rope.svg" alt={product.name} width="120" height="60" />
      <h3>{product.name}</h3>
      <p className="price">${product.price.toFixed(2)}</p>
      <button type="button">Add to basket</button>
    </li>
  );
}

export default function App({ source = "/products.json" }) {
  const [products, setProducts] = useState([]);
  useEffect(() => {
    fetch(source)
      .then((response) => response.json())
      .then(setProducts);
  }, [source]);
  return (
    <>
      <header>Harbour Supplies</header>
      <main>
        <h1>Rope and tackle</h1>
        <p className="note">Orders over $50 ship free.</p>
        <h2>In stock</h2>
        <ul>
          {products.map((product) => (
            <Product key={product.name} product={product} />
          ))}
        </ul>
      </main>
    </>
  );
}
