variable "build" {
  type    = number
  default = 1
}

variable "quota" {
  type    = number
  default = 10
}
