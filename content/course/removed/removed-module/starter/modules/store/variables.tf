variable "name" {
  description = "The store's name, which is also its folder under out/."
  type        = string
}

variable "batch" {
  description = "The batch that the records belong to."
  type        = string
}
