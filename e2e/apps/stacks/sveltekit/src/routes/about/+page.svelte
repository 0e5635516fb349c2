<h1>About us</h1>
