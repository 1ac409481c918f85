variable "words" {
  type = number
}

resource "random_pet" "this" {
  length = var.words
}

output "name" {
  value = random_pet.this.id
}
