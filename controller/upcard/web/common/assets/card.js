document.querySelector("button").onclick = () => print();
