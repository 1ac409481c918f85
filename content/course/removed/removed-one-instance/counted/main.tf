variable "bins" {
  default = ["a", "b", "c"]
}

resource "local_file" "bin" {
  count = length(var.bins)

  filename = "out/bin-${var.bins[count.index]}.txt"
  content  = "Stock in bin ${var.bins[count.index]}\n"
}
