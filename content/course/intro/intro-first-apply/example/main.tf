resource "local_file" "prices" {
  filename = "out/prices.txt"
  content  = "Coffee: 3 euros\n"
}
