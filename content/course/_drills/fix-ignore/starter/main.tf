variable "{{ size }}" {
  type    = number
  default = 2
}

variable "image" {
  default = "{{ service }}:1"
}

resource "terraform_data" "{{ service }}" {
input = {{ input }}
{{ ending }}
